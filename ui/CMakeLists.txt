# A module may use only those above it, and the core.
add_subdirectory(theme)
add_subdirectory(document)
add_subdirectory(timeline)
add_subdirectory(panels)
add_subdirectory(editor)
add_subdirectory(staging)
add_subdirectory(workbench)
add_subdirectory(assembly)
