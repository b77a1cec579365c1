<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tiltyard">
    <comment>Tiltyard encounter or pack</comment>
    <icon name="tiltyard"/>
    <glob pattern="*.tiltyard"/>
  </mime-type>
</mime-info>
