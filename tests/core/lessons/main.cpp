#include "tests/support/testing.h"

IDEMLAB_TEST_MAIN(QCoreApplication)
