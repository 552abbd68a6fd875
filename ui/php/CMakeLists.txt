idemlab_module(USES ui/workbench core/php)
