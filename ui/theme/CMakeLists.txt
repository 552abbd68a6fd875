idemlab_module(USES core/export/layout PUBLIC Qt6::Widgets)
idemlab_embed(ui_theme resources/icons)
