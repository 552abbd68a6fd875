# A module may use only those above it.
add_subdirectory(values)
add_subdirectory(payments)
add_subdirectory(design)
add_subdirectory(database)
add_subdirectory(course/archive)
