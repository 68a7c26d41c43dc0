<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-chunkscope">
    <comment>Chunkscope project</comment>
    <sub-class-of type="application/json"/>
    <icon name="chunkscope"/>
    <glob pattern="*.chunkscope"/>
  </mime-type>
</mime-info>
