add_subdirectory(session)
add_subdirectory(widgets)

idemlab_module(USES ui/course/widgets ui/workbench)
