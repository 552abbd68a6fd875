#include "tests/ui/support/test_window.h"

IDEMLAB_UI_TEST_MAIN
