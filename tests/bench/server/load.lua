-- Charges for wrk. Arguments: a random seed, then a key to repeat; without one each key is a new UUID.
-- Random keys are what clients send, and the hardest case for an index.

local before, after, repeated

function init(args)
  math.randomseed(tonumber(args[1]))
  repeated = args[2]
  local headers = {
    ["Authorization"] = "Bearer sk_test_benchmark",
    ["Content-Type"] = "application/x-www-form-urlencoded",
    ["Idempotency-Key"] = "KEY",
  }
  before, after = wrk.format("POST", "/v1/charges", headers, "amount=5000&currency=usd&source=tok_visa")
    :match("^(.*)KEY(.*)$")
end

local function uuid()
  local r = math.random
  return string.format("%04x%04x-%04x-4%03x-a%03x-%06x%06x", r(0, 0xffff), r(0, 0xffff), r(0, 0xffff),
    r(0, 0xfff), r(0, 0xfff), r(0, 0xffffff), r(0, 0xffffff))
end

function request()
  return before .. (repeated or uuid()) .. after
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format('{"requests":%d,"seconds":%f,"p99":%f,"errors":%d}', summary.requests, summary.duration / 1e6,
    latency:percentile(99) / 1000, errors.connect + errors.read + errors.write + errors.status))
end
