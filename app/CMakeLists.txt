add_subdirectory(cli)
if(IDEMLAB_GUI)
    add_subdirectory(gui)
endif()
