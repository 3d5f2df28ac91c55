"""The Lua that every generated plugin shares: a cursor that adds fields to the tree."""

READER = """\
-- A cursor over a packet. Where the data runs out, it marks the packet and adds nothing more.
local Reader = {}
Reader.__index = Reader

function Reader.new(protocol, tvb, pinfo, root)
    pinfo.cols.protocol = protocol.name
    pinfo.cols.info = protocol.description
    local tree = root:add(protocol, tvb())
    return setmetatable({ tvb = tvb, pinfo = pinfo, root = root, tree = tree, bit = 0 }, Reader)
end

function Reader:offset()
    return math.floor(self.bit / 8)
end

function Reader:left()
    return self.is_short and 0 or self.tvb:len() - self:offset()
end

-- Moves past some bits. Gives the octets that hold them, and their place in the first.
function Reader:take(bits)
    local start, shift = self:offset(), self.bit % 8
    local size = math.ceil((shift + bits) / 8)
    if size > self:left() and not self.is_short then
        self.is_short = true
        self.tree:add_expert_info(PI_MALFORMED, PI_ERROR, "The data ends within a field")
    end
    if self.is_short or bits == 0 then
        return nil
    end
    self.bit = self.bit + bits
    return self.tvb(start, size), shift
end

-- Adds a field of some bits, with any flags that it holds below it, and gives its value.
function Reader:number(field, bits, ...)
    local range, shift = self:take(bits)
    if not range then
        return 0
    end
    local value = range:bitfield(shift, bits)
    if bits > 32 and range:len() * 8 == bits then
        value = range:uint64()
    end
    if range:len() > 4 then
        self.tree:add(field, range, value) -- too wide for a mask
    else
        local item = self.tree:add(field, range)
        for _, flag in ipairs({ ... }) do
            item:add(flag, range)
        end
    end
    return bits > 32 and value:tonumber() or value
end

function Reader:octets(field, size)
    local range = self:take(8 * math.max(size, 0))
    if range then
        self.tree:add(field, range)
    end
end

-- Shows what follows the message as data.
function Reader:finish()
    self.tree:set_len(self:offset())
    if self:left() > 0 then
        Dissector.get("data"):call(self.tvb(self:offset()):tvb(), self.pinfo, self.root)
    end
    return self.tvb:len()
end"""

# Each is written only into a plugin that calls it.
METHODS = {
    "bits": """\
-- Adds the octets that hold a field which is too wide for a number.
function Reader:bits(field, bits)
    local range = self:take(bits)
    if range then
        self.tree:add(field, range)
    end
end""",
    "varint": """\
-- Adds an integer of 1, 2, 4 or 8 octets, whose first two bits give its size.
function Reader:varint(field)
    local code = self:left() > 0 and self.tvb(self:offset(), 1):bitfield(0, 2) or 0
    local range = self:take(({ 8, 16, 32, 64 })[code + 1])
    if not range then
        return 0
    end
    local value = range:uint64() - UInt64(code):lshift(8 * range:len() - 2)
    self.tree:add(field, range, value)
    return value:tonumber()
end""",
    "vector": """\
-- Adds the octets that a prefix of some bits counts.
function Reader:vector(field, prefix_bits)
    local prefix = self:take(prefix_bits)
    self:octets(field, prefix and prefix:uint() or 0)
end""",
    "up_to_zero": """\
-- Adds the octets before the next zero, which is a field of its own.
function Reader:up_to_zero(field)
    local size = 0
    while size < self:left() and self.tvb(self:offset() + size, 1):uint() ~= 0 do
        size = size + 1
    end
    self:octets(field, size)
end""",
    "times": """\
-- For a loop over a number of items.
function Reader:times(count)
    return function()
        count = count - 1
        return count >= 0 and not self.is_short or nil
    end
end""",
    "within": """\
-- For a loop over the items in the next `size` octets.
function Reader:within(size)
    local stop = self:offset() + size
    return function()
        return self:offset() < stop and not self.is_short or nil
    end
end""",
    "entry": """\
-- Calls `read`, and puts the fields that it adds into a subtree.
function Reader:entry(field, read)
    local outer, start = self.tree, self:offset()
    self.tree = outer:add(field, self.tvb(start, 0))
    read()
    self.tree:set_len(self:offset() - start)
    self.tree = outer
end""",
}

OFFER = """\
local function offer_under_decode_as(protocol)
    for _, name in ipairs({ "udp.port", "tcp.port", "sctp.port", "ip.proto", "ethertype" }) do
        DissectorTable.get(name):add_for_decode_as(protocol)
    end
end"""
