#include "app/cli/commands.h"

#include <QCoreApplication>

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    std::vector<std::string> arguments;
    for (const QString& argument : QCoreApplication::arguments().mid(1)) {
        arguments.push_back(argument.toStdString());
    }
    return static_cast<int>(idemlab::dispatch(idemlab::allCommands(), std::move(arguments)));
}
