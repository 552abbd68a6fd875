idemlab_module(USES ui/workbench core/export/json core/server/verify)
