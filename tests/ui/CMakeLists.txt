add_library(ui_test_support STATIC)
chunkscope_folders(ui_test_support support)
target_link_libraries(ui_test_support PUBLIC chunkscope_ui test_support)
chunkscope_precompile(ui_test_support <QApplication> <QTest> <QWidget> <nlohmann/json.hpp>)
