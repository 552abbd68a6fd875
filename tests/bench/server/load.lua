-- Charges for wrk. Arguments: a random seed, then the kind of key: "replayed" (always the same), "counted" (a
-- prefix and a rising number) or "random" (a UUID, as most clients send, and the hardest case for an index).

local before, after, nextKey

local function uuid()
  local r = math.random
  return string.format("%04x%04x-%04x-4%03x-a%03x-%06x%06x", r(0, 0xffff), r(0, 0xffff), r(0, 0xffff),
    r(0, 0xfff), r(0, 0xfff), r(0, 0xffffff), r(0, 0xffffff))
end

function init(args)
  math.randomseed(tonumber(args[1]))
  local prefix, sent = uuid():sub(1, 24), 0
  nextKey = ({
    replayed = function() return "replayed" end,
    counted = function() sent = sent + 1; return prefix .. sent end,
    random = uuid,
  })[args[2]]
  local headers = {
    ["Authorization"] = "Bearer sk_test_benchmark",
    ["Content-Type"] = "application/x-www-form-urlencoded",
    ["Idempotency-Key"] = "KEY",
  }
  before, after = wrk.format("POST", "/v1/charges", headers, "amount=5000&currency=usd&source=tok_visa")
    :match("^(.*)KEY(.*)$")
end

function request()
  return before .. nextKey() .. after
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format('{"requests":%d,"seconds":%f,"p99":%f,"errors":%d}', summary.requests, summary.duration / 1e6,
    latency:percentile(99) / 1000, errors.connect + errors.read + errors.write + errors.status))
end
