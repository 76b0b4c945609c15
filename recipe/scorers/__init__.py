"""Models that choose among values from hashed words. They need only numpy and scipy, and learn through a team."""
