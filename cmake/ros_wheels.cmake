# What a build against the ROS wheels needs. It changes nothing on an ordinary ROS install.

# The wheels' targets name include folders of the machine that built them.
get_directory_property(imported IMPORTED_TARGETS)
foreach(target IN LISTS imported)
  get_target_property(folders ${target} INTERFACE_INCLUDE_DIRECTORIES)
  if(folders MATCHES "/opt/python/")
    list(FILTER folders EXCLUDE REGEX "^/opt/python/")
    set_property(TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${folders})
  endif()
endforeach()

# C++ bindings are most of the build time, and nothing in a venv can use them.
if(ORS3D_PIP_BUILD)
  list(FILTER AMENT_EXTENSIONS_rosidl_generate_idl_interfaces EXCLUDE REGEX "_cpp:")
endif()
