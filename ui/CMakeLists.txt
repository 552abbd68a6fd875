# A module may use only those above it, and the core.
