"""The engine of a cluster: the notes stay on the executors, and the driver keeps what is computed from them."""
