"""Picture in, sightings out.

`process`, `worker_process`, `sighting`, `errors`, `gallery`, `importing`, `spooling`, `formats`, `reports` and the
layouts load neither OpenCV nor NumPy, so a server can use them. Everything else runs in the recogniser's own process.
"""
