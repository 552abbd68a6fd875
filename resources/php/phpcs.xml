<?xml version="1.0"?>
<ruleset name="idemlab">
    <description>PSR-12, for the PHP runtime and the built-in designs.</description>
    <rule ref="PSR12"/>
</ruleset>
