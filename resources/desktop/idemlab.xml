<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-idemlab-pack">
    <comment>idemlab lesson pack</comment>
    <icon name="idemlab"/>
    <glob pattern="*.idemlab-pack"/>
  </mime-type>
  <mime-type type="application/x-idemlab-handin">
    <comment>idemlab hand-in</comment>
    <icon name="idemlab"/>
    <glob pattern="*.handin"/>
  </mime-type>
  <mime-type type="application/x-idemlab-scenario">
    <comment>idemlab scenario</comment>
    <sub-class-of type="text/plain"/>
    <icon name="idemlab"/>
    <glob pattern="*.scenario.toml"/>
  </mime-type>
</mime-info>
