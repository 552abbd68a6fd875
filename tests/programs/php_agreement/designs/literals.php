<?PHP DECLARE(STRICT_TYPES=1);

CONST LIMITS = ['low' => 1 << 3, 'high' => 24 * 60 * 60], NAME = 'a' . LIMITS['low'] . PHP_EOL;
const BOTH = [...LIMITS, LIMITS['none'] ?? (true ? 'yes' : 'no'), RuntimeException::class];

Function Handle(REQUEST $request): response
{
    # Numbers
    info('ints', [0x1F, 0B101, 0o17, 017, 1_000_000, 0, 9223372036854775807, 9223372036854775808, 0xFFFFFFFFFFFFFFFF]);
    info('floats', [.5, 1., 1e3, 1.5E-3, 1_0.0_1, 1e999, 1e-999, 007.5, -9223372036854775808]);
    foreach ([0.1 + 0.2, 1e14, 1e15, 1e16, 1e17, 123456789012345678.0, 0.0001, 0.00001, 5e-324, 1 / 3, 99999999999999.95] as $float) {
        info("$float", [json_encode($float)]);
    }
    /* Strings */
    $name = 'x';
    $list = ['k' => 'v', 0 => 'zero', -1 => 'minus', '01' => 'padded', 'x' => ['y' => 1]];
    info('quotes', ['a\'b\\c\n', "a\"b\\c\n\q\8\x\xg\e\v\f\0\377\u", "\u{41}\u{1F600}", "$ $1 {} { $name} \{$name} {\$name}"]);
    info('members', ["$list[k] $list[0] $list[-1] $list[01] {$list[$name]['y']} $request->key->x $request?->key $name->"]);
    info('nested', ["{$list["k"]} {$list["{$name}"]["y"]}", "$name$name", 'abc'[1], [1, 2][1], NAME[0], ("$name")[0]]);
    info('heredoc', [<<<TEXT
        first $name "quoted" \" \x41
          indented {$list['k']}

        TEXTS go on
        TEXT, <<<'RAW'
    $name \n
    RAW . <<<"EMPTY"
    EMPTY]);
    info('constants', [BOTH, NAME, \PHP_INT_SIZE, TRUE, \null, \LIMITS]);
    info('casts', [(INTEGER) '12', ( double ) '1.5', (Boolean) '0', new stdClass, json_encode(new \stdClass())]);
    [$first, [, $second], ] = $pair = [1, [2, 3]];
    list('k' => $list, 'x' => list('y' => $deep)) = $list;
    [$first, $second] = [$second, $first];
    info('destructuring', [$first, $second, $pair, $list, $deep]);
    IF (1 <> 2) ; ELSE IF (false) {} ELSE {}
    for (;;) break 1;
    RETURN \RESPOND(body: ['done' => 'é/'], status: 201);
}
?>

