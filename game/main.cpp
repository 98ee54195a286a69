#include "tower.hpp"

int main(int count, char** arguments) { return steeple::run(steeple::tower::game(), count, arguments); }
