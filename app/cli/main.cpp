#include "app/cli/commands.h"

#include <QCoreApplication>

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return static_cast<int>(idemlab::dispatch(idemlab::allCommands(), idemlab::programArguments()));
}
