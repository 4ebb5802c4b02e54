"""Redis's keys, and the script that applies a batch of writes to them."""

from eventstore.stores.port import RECEIPT_SECONDS, Append, DropLog, Put, Receipt, Write

FORMAT_KEY = "onuw:format"
LOG_PREFIX = "onuw:log:"
"""A stream, whose nth entry has the id 0-n."""
LENGTHS_KEY = "onuw:logs"
"""A hash from each log to its length, so that a backup can see them all at one moment."""
RECORDS_PREFIX = "onuw:shelf:"
RECEIPT_PREFIX = "onuw:receipt:"

CONFLICT, WRITTEN, WRONG_TYPE = 0, 1, 2

# Redis cannot roll back, so each write is checked in full before it starts. Running out of memory
# cannot split one either: Redis refuses a script's first write or none.
COMMIT = f"""
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return false end

local function check(first, last)
    local lengths = {{}}
    for i = first, last, 4 do
        local kind, name = ARGV[i], ARGV[i + 1]
        if kind == 'append' then
            local length = lengths[name] or redis.pcall('XLEN', '{LOG_PREFIX}' .. name)
            if type(length) ~= 'number' then return {WRONG_TYPE} end
            if ARGV[i + 2] ~= '' and tonumber(ARGV[i + 2]) ~= length then return {CONFLICT} end
            lengths[name] = length + 1
        elseif kind == 'drop' then
            lengths[name] = 0
        elseif kind ~= 'receipt' then
            local size = redis.pcall('HLEN', '{RECORDS_PREFIX}' .. name)
            if type(size) ~= 'number' then return {WRONG_TYPE} end
        end
    end
    return {WRITTEN}
end

local function apply(kind, name, detail, value)
    if kind == 'append' then
        local length = redis.call('HINCRBY', '{LENGTHS_KEY}', name, 1)
        redis.call('XADD', '{LOG_PREFIX}' .. name, string.format('0-%d', length), 'entry', value)
    elseif kind == 'receipt' then
        redis.call('SET', '{RECEIPT_PREFIX}' .. name, value, 'EX', '{RECEIPT_SECONDS}')
    elseif kind == 'put' then
        redis.call('HSET', '{RECORDS_PREFIX}' .. name, detail, value)
    elseif kind == 'delete' then
        redis.call('HDEL', '{RECORDS_PREFIX}' .. name, detail)
    else
        redis.call('HDEL', '{LENGTHS_KEY}', name)
        redis.call('DEL', '{LOG_PREFIX}' .. name)
    end
end

redis.call('HLEN', '{LENGTHS_KEY}')
local outcomes, at = {{}}, 2
while at <= #ARGV do
    local first, last = at + 1, at + 4 * tonumber(ARGV[at])
    local outcome = check(first, last)
    if outcome == {WRITTEN} then
        for i = first, last, 4 do apply(ARGV[i], ARGV[i + 1], ARGV[i + 2], ARGV[i + 3]) end
    end
    outcomes[#outcomes + 1] = outcome
    at = last + 1
end
return outcomes
"""


def commit_arguments(token: str, writes: list[Write]) -> list[str | bytes | int]:
    """The token, then for each write its number of changes and four values for each change."""
    arguments: list[str | bytes | int] = [token]
    for write in writes:
        arguments.append(len(write))
        for change in write:
            match change:
                case Append(log, entry, expected):
                    arguments += b"append", log, b"" if expected is None else expected, entry
                case Receipt(key, value):
                    arguments += b"receipt", key, b"", value
                case Put(record_kind, key, record) if record is not None:
                    arguments += b"put", record_kind.value, key, record
                case Put(record_kind, key, _):
                    arguments += b"delete", record_kind.value, key, b""
                case DropLog(log):
                    arguments += b"drop", log, b"", b""
    return arguments
