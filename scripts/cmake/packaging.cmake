# What `cmake --install` puts where, and the packages that `cpack` makes of it.
include(GNUInstallDirs)

set(generated ${PROJECT_BINARY_DIR}/generated)
add_custom_command(OUTPUT ${generated}/idemlab.1 ${generated}/idemlab.bash DEPENDS idemlab VERBATIM
    COMMAND ${CMAKE_COMMAND} -E make_directory ${generated}
    COMMAND idemlab manual --output ${generated}/idemlab.1
    COMMAND idemlab manual --completion --output ${generated}/idemlab.bash)
add_custom_target(manual ALL DEPENDS ${generated}/idemlab.1 ${generated}/idemlab.bash)

set_target_properties(idemlab PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS idemlab COMPONENT cli)
install(FILES ${generated}/idemlab.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT cli)
install(FILES ${generated}/idemlab.bash RENAME idemlab COMPONENT cli
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC COMPONENT cli)
install(DIRECTORY docs TYPE DOC COMPONENT cli)

if(IDEMLAB_GUI)
    set_target_properties(idemlab-gui PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS idemlab-gui COMPONENT gui BUNDLE DESTINATION . COMPONENT gui)
    if(APPLE OR WIN32)
        if(APPLE)
            # Live mode looks for the command line beside the window's program.
            set_target_properties(idemlab-gui PROPERTIES MACOSX_BUNDLE ON)
            install(TARGETS idemlab DESTINATION idemlab-gui.app/Contents/MacOS COMPONENT gui)
        endif()
        if(Qt6_VERSION VERSION_LESS 6.5)
            set(script_keyword FILENAME_VARIABLE)
        else()
            set(script_keyword OUTPUT_SCRIPT)
        endif()
        qt_generate_deploy_app_script(TARGET idemlab-gui ${script_keyword} deploy_script)
        install(SCRIPT ${deploy_script} COMPONENT gui)
    else()
        set(share ${CMAKE_INSTALL_DATADIR})
        install(FILES resources/desktop/idemlab.desktop DESTINATION ${share}/applications COMPONENT gui)
        install(FILES resources/desktop/idemlab.xml DESTINATION ${share}/mime/packages COMPONENT gui)
        install(FILES resources/desktop/idemlab-gui.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT gui)
        install(FILES resources/icons/idemlab.svg DESTINATION ${share}/icons/hicolor/scalable/apps COMPONENT gui)
    endif()
endif()

set(CPACK_PACKAGE_CONTACT "The idemlab maintainers")
set(CPACK_STRIP_FILES ON)
if(APPLE OR WIN32)
    set(CPACK_GENERATOR ZIP)
else()
    set(CPACK_GENERATOR DEB)
endif()
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# Qt loads its plugins at run time, so no tool finds these, and Debian only recommends them.
set(CPACK_DEBIAN_CLI_PACKAGE_NAME idemlab-cli)
set(CPACK_DEBIAN_CLI_PACKAGE_DEPENDS "libqt6sql6-sqlite")
set(CPACK_DEBIAN_CLI_PACKAGE_SUGGESTS "idemlab, php-cli, php-sqlite3")
set(CPACK_DEBIAN_CLI_DESCRIPTION "The command line alone: run, check, grade and serve, with no GUI libraries.")
set(CPACK_DEBIAN_GUI_PACKAGE_NAME idemlab)
set(CPACK_DEBIAN_GUI_PACKAGE_DEPENDS
    "idemlab-cli (= ${PROJECT_VERSION}), qt6-qpa-plugins, fonts-inter, fonts-jetbrains-mono")
set(CPACK_DEBIAN_GUI_DESCRIPTION "The workbench, with its course and its presenter.")
include(CPack)
