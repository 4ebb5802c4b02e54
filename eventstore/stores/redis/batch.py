"""Redis's keys, and the script that applies a batch of writes to them."""

from collections.abc import Mapping

from eventstore.stores.port import RECEIPT_SECONDS, Append, DropLog, Put, Receipt, Write
from eventstore.stores.redis.lease import BATCHES_KEY, LEASE_IS_LOST
from eventstore.stores.redis.receipts import place_of

LOG_PREFIX = "onuw:log:"
"""A stream, whose nth entry has the id 0-n."""
PACKED_PREFIX = "onuw:packed:"
"""A log's entries up to its packing, as gzipped lines. The stream holds only later ones."""
LENGTHS_KEY = "onuw:logs"
"""A hash from each log to its length."""
RECORDS_PREFIX = "onuw:shelf:"
"""With a kind of record after it, the hash that holds all of that kind."""
SNAPSHOTS_KEY = "onuw:snapshots"
"""A set that names a hash for each dump under way. A write first saves there what it replaces."""

CONFLICT, WRITTEN = 0, 1

# Redis cannot roll back, so each write is checked in full before it starts. Running out of memory
# cannot split one either: Redis refuses a script's first write or none.
# It gives the count of batches, then for each write an outcome or the name of a damaged key.
COMMIT = f"""
if {LEASE_IS_LOST} then return false end

local snapshots = {{}}
for _, snapshot in ipairs(redis.call('SMEMBERS', '{SNAPSHOTS_KEY}')) do
    if redis.call('EXISTS', snapshot) == 1 then snapshots[#snapshots + 1] = snapshot end
end

local function save_field(hash, field)
    for _, snapshot in ipairs(snapshots) do
        local value = redis.call('HGET', hash, field)
        redis.call('HSETNX', snapshot, hash .. ' ' .. field, value and '=' .. value or '')
    end
end

local function save_log(name)
    for _, snapshot in ipairs(snapshots) do
        local packed = redis.pcall('GET', '{PACKED_PREFIX}' .. name)
        packed = type(packed) == 'string' and packed or ''
        if redis.call('HSETNX', snapshot, 'dropped ' .. name, packed) == 1 then
            for _, item in ipairs(redis.pcall('XRANGE', '{LOG_PREFIX}' .. name, '-', '+')) do
                redis.call('HSET', snapshot, item[1] .. ' ' .. name, item[2][2])
            end
        end
    end
end

-- Nil if the log could not take another entry.
local function length_of(name)
    local stream = '{LOG_PREFIX}' .. name
    local length = redis.pcall('XLEN', stream)
    local counted = redis.call('HGET', '{LENGTHS_KEY}', name) or '0'
    if type(length) ~= 'number' or not counted:find('^%d+$') then return nil end
    local next_id = string.format('0-%d', counted + 1)
    if #redis.call('XRANGE', stream, next_id, '+', 'COUNT', 1) > 0 then return nil end
    return redis.call('EXISTS', '{PACKED_PREFIX}' .. name) == 1 and tonumber(counted) or length
end

local function check(first, last)
    local lengths = {{}}
    for i = first, last, 4 do
        local kind, name = ARGV[i], ARGV[i + 1]
        if kind == 'append' then
            local length = lengths[name] or length_of(name)
            if not length then return '{LOG_PREFIX}' .. name end
            if ARGV[i + 2] ~= '' and tonumber(ARGV[i + 2]) ~= length then return {CONFLICT} end
            lengths[name] = length + 1
        elseif kind == 'drop' then
            lengths[name] = 0
        elseif kind ~= 'receipt' then
            local size = redis.pcall('HLEN', '{RECORDS_PREFIX}' .. name)
            if type(size) ~= 'number' then return '{RECORDS_PREFIX}' .. name end
        end
    end
    return {WRITTEN}
end

local function apply(kind, name, detail, value)
    if kind == 'append' then
        save_field('{LENGTHS_KEY}', name)
        local length = redis.call('HINCRBY', '{LENGTHS_KEY}', name, 1)
        redis.call('XADD', '{LOG_PREFIX}' .. name, string.format('0-%d', length), 'entry', value)
    elseif kind == 'receipt' then
        if type(redis.pcall('HLEN', name)) ~= 'number' then redis.call('UNLINK', name) end
        redis.call('HSET', name, detail, value)
        redis.call('EXPIRE', name, '{RECEIPT_SECONDS}')
    elseif kind == 'put' then
        save_field('{RECORDS_PREFIX}' .. name, detail)
        redis.call('HSET', '{RECORDS_PREFIX}' .. name, detail, value)
    elseif kind == 'delete' then
        save_field('{RECORDS_PREFIX}' .. name, detail)
        redis.call('HDEL', '{RECORDS_PREFIX}' .. name, detail)
    else
        save_field('{LENGTHS_KEY}', name)
        save_log(name)
        redis.call('HDEL', '{LENGTHS_KEY}', name)
        redis.call('UNLINK', '{LOG_PREFIX}' .. name, '{PACKED_PREFIX}' .. name)
    end
end

redis.call('HLEN', '{LENGTHS_KEY}')
local outcomes, at, wrote = {{0}}, 3, false
while at <= #ARGV do
    local first, last = at + 1, at + 4 * tonumber(ARGV[at])
    local outcome = check(first, last)
    if outcome == {WRITTEN} then
        for i = first, last, 4 do
            apply(ARGV[i], ARGV[i + 1], ARGV[i + 2], ARGV[i + 3])
            wrote = true
        end
    end
    outcomes[#outcomes + 1] = outcome
    at = last + 1
end
if wrote then outcomes[1] = redis.call('INCR', '{BATCHES_KEY}') end
return outcomes
"""

# It is not counted as a batch, or it could hide from the lease holder that one was lost.
ORDER = """
for i = 1, #ARGV, 3 do
    if ARGV[i] == 'put' then
        redis.call('HSET', KEYS[1], ARGV[i + 1], ARGV[i + 2])
    else
        redis.call('HDEL', KEYS[1], ARGV[i + 1])
    end
end
return 1
"""


def order_arguments(records: Mapping[str, bytes | None]) -> list[str | bytes]:
    arguments: list[str | bytes] = []
    for key, value in records.items():
        arguments += b"delete" if value is None else b"put", key, value or b""
    return arguments


def commit_arguments(writes: list[Write]) -> list[str | bytes | int]:
    """For each write, its number of changes and four values for each change."""
    arguments: list[str | bytes | int] = []
    for write in writes:
        arguments.append(len(write))
        for change in write:
            match change:
                case Append(log, entry, expected):
                    arguments += b"append", log, b"" if expected is None else expected, entry
                case Receipt(key, value):
                    arguments += b"receipt", *place_of(key), value
                case Put(record_kind, key, record) if record is not None:
                    arguments += b"put", record_kind.value, key, record
                case Put(record_kind, key, _):
                    arguments += b"delete", record_kind.value, key, b""
                case DropLog(log):
                    arguments += b"drop", log, b"", b""
    return arguments
