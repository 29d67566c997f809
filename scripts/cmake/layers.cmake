# nqueens_layer(FOLDER) makes the target layer_FOLDER, through which that folder's headers alone can
# be included. The source root is on no layer's include path, so an include against the arrows
#
#     apps --> parallel --> core
#
# does not compile.
function(nqueens_layer folder)
  set(view ${PROJECT_BINARY_DIR}/layers/${folder})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${view}/${folder} SYMBOLIC)
  add_library(layer_${folder} INTERFACE)
  target_include_directories(layer_${folder} INTERFACE ${view})
endfunction()
