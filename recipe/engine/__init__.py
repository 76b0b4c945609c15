"""What every task works with: the staged notes, a database, a cache of shards and a pool of workers."""
