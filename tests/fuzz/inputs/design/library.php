<?php
function handle(Request $r, Memory $m) {
    $a = ['b' => [1.5, null], 'a' => token(), 7 => '10']; ksort($a); asort($a, SORT_STRING); array_push($a, 1); array_shift($a);
    $s = sprintf('%2$-05d|%\'*8.3f|%x|%s', 1.5, 2, 3) . number_format(round(1234.567, 2), 1) . str_pad('a', 5, 'xy', 2);
    $m->set('k', json_decode('{"a":[1e3,-0,"\ud83d\ude00"],"b":{}}', false, 9, 2)); $o = $m->get('k');
    foreach ((array) $o as $k => $v) { $s .= json_encode([$k => $v], 128 | 32); $s[1] = 'z'; $a[$k][] = $s[-1]; unset($a[7][0]); }
    $t = trim(substr(str_replace(['a', 'b'], ['cc'], $s), -9, 5), 'a..z') . implode(',', explode('|', $s, -1)) . strpos($s, '|', 1);
    $n = max(range(3, 1)) ** 62 % intdiv(7, -1) << 2 | ~crc32($t) ^ array_sum(array_slice(array_reverse($a), 1, -1));
    return respond(200, [$n, $t++, hash_hmac('md5', $t, 'k'), array_merge(...[array_flip([1]), array_diff_key($a, [1])]), $o?->a[0] ?? 0]);
}
