<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-stallsight">
    <comment>Stallsight session</comment>
    <sub-class-of type="application/zip"/>
    <icon name="stallsight"/>
    <glob pattern="*.stallsight"/>
  </mime-type>
</mime-info>
