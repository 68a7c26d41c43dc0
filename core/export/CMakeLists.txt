# The files that the writers embed.
set(review ${PROJECT_SOURCE_DIR}/resources/review)
chunkscope_embed(chunkscope_core reviewPage ${review}/page.html)
chunkscope_embed(chunkscope_core reviewStyle ${review}/page.css)
chunkscope_embed(chunkscope_core reviewScript ${review}/verdicts.js)
chunkscope_embed(chunkscope_core reviewChunks ${review}/chunks.html)
chunkscope_embed(chunkscope_core reviewChunksScript ${review}/chunks.js)
chunkscope_embed(chunkscope_core reviewIndex ${review}/index.html)
chunkscope_embed(chunkscope_core reviewIndexScript ${review}/index.js)
