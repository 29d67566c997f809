nqueens_find(hwy 1.0.3)
find_package(Iconv REQUIRED)
# Vector types cross no function boundary between targets, so notes on their ABI do not apply.
add_compile_options(-Wno-psabi)

nqueens_folder(core/basics)
nqueens_folder(core/text USES core/basics NEEDS Iconv::Iconv)
nqueens_folder(core/board USES core/basics)
nqueens_folder(core/lanes NEEDS hwy::hwy)
nqueens_layer(core/gpu core/basics)  # headers, and the drivers that parallel chooses from
nqueens_folder(core/plan USES core/board core/gpu core/lanes)
nqueens_folder(core/engines USES core/plan NEEDS hwy::hwy)
target_include_directories(layer_core_basics INTERFACE include)

add_library(nqueens_core INTERFACE)
target_link_libraries(nqueens_core INTERFACE ${objects} layer_core_engines hwy::hwy Iconv::Iconv)
# Naming objects as link items does not make Make wait for them.
add_dependencies(nqueens_core ${object_targets})
set(core_objects ${objects} PARENT_SCOPE)
