# gamekeeper_library(NAME FOLDER [PUBLIC targets...] [PRIVATE targets...])
# Makes the library gamekeeper::NAME from every source file under FOLDER but a main.cpp.
function(gamekeeper_library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 uses "" "" "PUBLIC;PRIVATE")
  set(target gamekeeper_${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${target} STATIC ${sources})
  add_library(gamekeeper::${name} ALIAS ${target})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/gamekeeper>)
  target_compile_features(${target} PUBLIC cxx_std_23)
  target_link_libraries(${target} PUBLIC ${uses_PUBLIC} PRIVATE ${uses_PRIVATE})
  if(GAMEKEEPER_FUZZ)
    # Edge counters only. The ordinary tests share these libraries, and a call at every comparison would slow them.
    target_compile_options(${target} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
  endif()

  # Each folder is compiled as one unit, which reads the headers once. The static analyser looks into included source
  # files only when the unit's name has "UnifiedSource".
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GAMEKEEPER_UNITY} UNITY_BUILD_MODE GROUP EXPORT_NAME ${name})
  foreach(source IN LISTS sources)
    get_filename_component(parent ${source} DIRECTORY)
    file(RELATIVE_PATH parent ${PROJECT_SOURCE_DIR} ${parent})
    string(MAKE_C_IDENTIFIER ${parent} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP UnifiedSource_${group})
  endforeach()

  if(GAMEKEEPER_INSTALL)
    install(TARGETS ${target} EXPORT Gamekeeper)
  endif()
endfunction()
