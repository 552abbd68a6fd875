#include "tests/support/testing.h"

#include <QCoreApplication>

IDEMLAB_TEST_MAIN(QCoreApplication)
