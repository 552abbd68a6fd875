idemlab_module(USES ui/workbench core/export/formats)
