# How a folder becomes a target. Each is one unity file, which keeps builds and lint quick on two cores.

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Relative paths let every clone share one cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE})
endif()

# Gives `target` the sources of the current folder, and the project's compiler settings.
function(idemlab_folder_sources target)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
    target_sources(${target} PRIVATE ${sources})
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    target_compile_definitions(${target} PRIVATE QT_NO_KEYWORDS)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /utf-8 /bigobj /permissive- /DNOMINMAX)
    else()
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow=local -Wno-missing-field-initializers
            $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>
            $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-unknown-warning-option>
            $<$<BOOL:${IDEMLAB_STRICT}>:-Werror>
            -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
    endif()
endfunction()

# idemlab_module([USES core/values ...] [PUBLIC libraries...] [PRIVATE libraries...])
# Makes the current folder a library: core/sim becomes core_sim. Its files may include only the
# modules that it uses, directly or through another, and those must already be defined.
function(idemlab_module)
    cmake_parse_arguments(arg "" "" "USES;PUBLIC;PRIVATE" ${ARGN})
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    string(REPLACE "/" "_" target ${folder})
    add_library(${target} STATIC)
    idemlab_folder_sources(${target})
    target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    if(folder MATCHES "^ui")
        set_target_properties(${target} PROPERTIES AUTOMOC ON)
    endif()

    set(visible ${folder})
    foreach(used IN LISTS arg_USES)
        string(REPLACE "/" "_" used ${used})
        get_target_property(inherited ${used} IDEMLAB_VISIBLE)
        list(APPEND visible ${inherited})
        target_link_libraries(${target} PUBLIC ${used})
    endforeach()
    list(REMOVE_DUPLICATES visible)
    set_target_properties(${target} PROPERTIES IDEMLAB_VISIBLE "${visible}")
    add_custom_command(TARGET ${target} PRE_LINK VERBATIM
        COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} "-DVISIBLE=${visible}"
                -P ${PROJECT_SOURCE_DIR}/scripts/cmake/check_includes.cmake)
endfunction()

# Compiles every file under `folder` into `target`, where QFile finds it as :/folder/name.
function(idemlab_embed target folder)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*)
    string(MAKE_C_IDENTIFIER ${folder} name)
    qt_add_resources(${target} ${name} PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${files})
endfunction()
