<?php

declare(strict_types=1);

namespace Idemlab;

// Deletes expired records. Run it from cron: php sweep.php

printf("Records swept: %d\n", (require __DIR__ . '/store.php')->sweep());
