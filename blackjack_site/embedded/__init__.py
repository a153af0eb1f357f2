"""A real `mongod`, for when MONGODB_URI is not set.

Each process that needs it takes a lease. The first starts a keeper process, which runs `mongod`,
restarts it if it is killed, and stops it when no lease is held. Lease holders restart a killed
keeper. A lease is a file lock, which the operating system frees however its holder dies.
"""
