idemlab_module(USES
    ui/workbench
    ui/export
    ui/grading
    ui/php
)
