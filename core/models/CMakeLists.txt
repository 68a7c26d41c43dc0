chunkscope_embed(chunkscope_core modelPresets ${PROJECT_SOURCE_DIR}/resources/models.json)
