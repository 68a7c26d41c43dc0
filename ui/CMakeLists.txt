add_library(chunkscope_ui STATIC)
chunkscope_warnings(chunkscope_ui)
chunkscope_sources(chunkscope_ui .)
# The moc of Qt 6.4 cannot parse the <concepts> of GCC 12, so it is told that it has already seen it.
set_target_properties(chunkscope_ui PROPERTIES AUTOMOC ON AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)
# The time goes into core and into Qt, so more optimisation here would only slow the build.
target_compile_options(chunkscope_ui PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
target_link_libraries(chunkscope_ui PUBLIC chunkscope::core chunkscope::pdf Qt6::Widgets)
chunkscope_precompile(chunkscope_ui <QAbstractScrollArea> <QAction> <QApplication> <QBoxLayout> <QComboBox> <QKeyEvent>
    <QCheckBox> <QDialog> <QLabel> <QLineEdit> <QSpinBox> <QMenu> <QPainter> <QPushButton> <QTableView> <QTimer> <QWidget>)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB bundled CONFIGURE_DEPENDS ${resources}/recipes/*)
qt6_add_resources(chunkscope_ui bundled PREFIX / BASE ${resources} FILES ${bundled} ${resources}/icons/chunkscope.png)
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/images/*)
qt6_add_resources(chunkscope_ui manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR} FILES ${manual} ${PROJECT_SOURCE_DIR}/README.md)
