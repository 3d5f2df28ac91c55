-- The reader turns octets into nodes, by the tables in `structures` at the end of this file.
-- Places and sizes are in bits. A structure lists its members, each as an id, a label and a field:
--
--   bits, skips        its size, and the bits after it that fill up its octet
--   form, prefix       how it shows its own size, or how its value is written
--   holds              the structure that it is
--   repeats            it is a list, which a `count`, a `last` item or a `next_type` of zero ends
--   type_from          the member whose value its (first) item's cases test as `outer_type`
--   when, if_room      it is present if any of these tests passes, or if so many octets are left
--   measures           the members `from` and `to` take its value * `unit` + `added` bits
--   closes_text        it is the zero after a text, and is shown as a part of that
--   fills, bound       it takes all that it may: what `bound` works out, or else the rest
--
-- The first of a structure's `cases` whose tests pass is read in its place. `peek` says where the
-- tested members stand; if that varies, the structure is first read as far as `peek_to`.
local structures = {}

local PAYLOAD = "(payload)" -- whatever follows a structure's last member
-- Structures that are empty, or that hold themselves, could otherwise be read without end.
local MOST_DEPTH, STEPS_AN_OCTET, SPARE_STEPS = $most_depth, $steps_an_octet, $spare_steps
local LONGEST_NAME = 255

local function number_at(data, start, bits)
    local value, stop = 0, start + bits
    while start < stop do
        local shift = start % 8
        local taken = math.min(8 - shift, stop - start)
        local octet = data:byte(math.floor(start / 8) + 1) or 0
        value = value * 2 ^ taken + math.floor(octet / 2 ^ (8 - shift - taken)) % 2 ^ taken
        start = start + taken
    end
    return value
end

local function whole_octets(bits)
    return math.ceil(bits / 8) * 8
end

-- The domain name at an octet, and the octets that it takes there: too many, if it is cut off.
local function domain_name(data, start)
    local labels, at, size, total = {}, start, nil, 0
    while at < #data and data:byte(at + 1) > 0 and total <= LONGEST_NAME do
        local count = data:byte(at + 1)
        if count >= 0xC0 then
            size = size or at + 2 - start
            at, total = number_at(data, 8 * at + 2, 14), total + 1
        else
            labels[#labels + 1] = data:sub(at + 2, at + 1 + count)
            at, total = at + 1 + count, total + 1 + count
        end
    end
    return #labels > 0 and table.concat(labels, ".") or ".", size or at + 1 - start
end

local function amount(bits)
    local is_whole = bits % 8 == 0
    local count, unit = is_whole and bits / 8 or bits, is_whole and "octet" or "bit"
    return string.format("%.0f %s%s", count, unit, count == 1 and "" or "s")
end

local function what_is_left(bits)
    local verb = (bits == 1 or bits == 8) and "is" or "are"
    return bits == 0 and "none is left" or string.format("only %s %s left", amount(bits), verb)
end

-- A test is a value, or a list of ranges with both ends included.
local function passes(value, test)
    if value == nil or type(test) == "number" then
        return value == test
    end
    for _, range in ipairs(test) do
        if range[1] <= value and value <= range[2] then
            return true
        end
    end
    return false
end

local function all_pass(tests, values)
    for id, test in pairs(tests) do
        if not passes(values[id], test) then
            return false
        end
    end
    return true
end

local function any_passes(alternatives, values)
    for _, tests in ipairs(alternatives) do
        if all_pass(tests, values) then
            return true
        end
    end
    return false
end

local function index_of(structure, id)
    for index, member in ipairs(structure) do
        if member[1] == id then
            return index
        end
    end
    return #structure + 1
end

-- A frame reads one structure, up to the bit `stop`, and adds its nodes to the list `found`.
-- Its methods give false where reading cannot go on within the innermost length.
local Frame = {}
Frame.__index = Frame

function Frame.new(cursor, structure, stop, depth)
    local frame = { cursor = cursor, structure = structure, stop = stop, depth = depth }
    frame.values, frame.starts, frame.fits, frame.payload_stop = {}, {}, {}, stop
    frame.waiting = {} -- lengths that have been read, of members still ahead
    frame.limits = {} -- for each open length, the member `after` it and its `stop`
    return setmetatable(frame, Frame)
end

-- A frame for the most special case of a structure that the octets ahead pass for.
function Frame.choose(cursor, structure, stop, depth, outer_type)
    local frame = Frame.new(cursor, structure, stop, depth)
    if structure.cases then
        local values = Frame.new(cursor, structure, stop, depth):look_ahead()
        values.outer_type = outer_type
        for _, case in ipairs(structure.cases) do
            if all_pass(case[2], values) then
                return Frame.choose(cursor, structures[case[1]], stop, depth, outer_type)
            end
        end
    end
    return frame
end

function Frame:look_ahead()
    local cursor, start = self.cursor, self.cursor.bit
    if self.structure.peek_to then
        self:read({}, index_of(self.structure, self.structure.peek_to))
        cursor.bit = start
    end
    for id, key in pairs(self.structure.peek or {}) do
        if start + key.at + key.bits <= self.stop then
            self.values[id] = number_at(cursor.data, start + key.at, key.bits)
        end
    end
    return self.values
end

function Frame:misfit(found, text, ...)
    if self.cursor.steps_left >= -1 then
        found[#found + 1] = { problem = string.format(text, ...) }
    end
    return false
end

function Frame:step(found)
    self.cursor.steps_left = self.cursor.steps_left - 1
    return self.cursor.steps_left >= 0
        or self:misfit(found, "the message has more parts than its octets can hold")
end

function Frame:read(found, last)
    local cursor, structure, resume = self.cursor, self.structure, 1
    for index = 1, last or #structure do
        self.starts[index] = cursor.bit
        if index >= resume then
            if not self:update_limits(index, found) then
                return false
            end
            local member, stop = structure[index], self:limit()
            if self:is_present(member, stop) and not self:read_member(member, stop, found) then
                -- A length says where the next member starts, whatever went wrong within it.
                local limit = self:nearest_limit(cursor.bit)
                if not limit or cursor.steps_left < 0 then
                    return false
                end
                cursor.bit, resume = limit.stop, limit.after
            end
        end
    end
    self.starts[#structure + 1] = cursor.bit
    return last ~= nil or self:update_limits(#structure + 1, found)
end

function Frame:nearest_limit(from)
    local best
    for _, limit in ipairs(self.limits) do
        local is_nearer = not best
            or limit.stop < best.stop
            or (limit.stop == best.stop and limit.after < best.after)
        best = limit.stop >= from and is_nearer and limit or best
    end
    return best
end

function Frame:limit()
    return (self:nearest_limit(0) or self).stop
end

function Frame:update_limits(index, found)
    for n = #self.limits, 1, -1 do
        if self.limits[n].after <= index then
            table.remove(self.limits, n)
        end
    end
    local lengths = self.waiting
    self.waiting = {}
    for _, length in ipairs(lengths) do
        local first = index_of(self.structure, length.measures.from)
        local after = index_of(self.structure, length.measures.to) + 1
        if first > index then
            table.insert(self.waiting, length)
        elseif after > index and not self:open(length, self.starts[first], after, found) then
            return false
        end
    end
    return true
end

function Frame:open(length, start, after, found)
    local measures, value, outer = length.measures, self.values[length[1]], self.stop
    -- A header's length may stand before the whole message's, which it does not confine.
    for _, limit in ipairs(self.limits) do
        outer = limit.after >= after and math.min(outer, limit.stop) or outer
    end
    local stop = start + whole_octets(value * (measures.unit or 8) + (measures.added or 0))
    if stop < self.cursor.bit then
        return self:misfit(found, "%s is %.0f, which is too small", length[2], value)
    elseif stop > outer then
        self:misfit(found, "%s is %.0f, but %s", length[2], value, what_is_left(outer - start))
    end
    table.insert(self.limits, { after = after, stop = math.min(stop, outer) })
    if measures.to == PAYLOAD then
        self.payload_stop = math.min(stop, outer)
    end
    return true
end

function Frame:is_present(member, stop)
    if not member.if_room then
        return not member.when or any_passes(member.when, self.values)
    end
    local head = member.shares_octet_with or member[1]
    if self.fits[head] == nil then
        self.fits[head] = self:room(member, stop) >= 8 * member.if_room
    end
    return self.fits[head]
end

-- The bits that a member's bound allows it.
function Frame:room(member, stop)
    local bit, bound = self.cursor.bit, member.bound or {}
    local read, bits = bit - self.starts[1], self.stop - bit + (bound.added or 0)
    if bound.to_zero then
        local zero = self.cursor.data:find("\0", math.floor(bit / 8) + 1, true)
        bits = (zero and 8 * (zero - 1) or stop) - bit
    elseif bound.multiple_of then
        bits = -read % bound.multiple_of
    elseif bound.length then
        local value = (self.values[bound.length] or 0) + (self.values[bound.or_length] or 0)
        bits = whole_octets(value * (bound.unit or 8) + (bound.added or 0))
        bits = bits - (bound.from_start and read or 0)
    end
    for _, later in ipairs(bound.leaves or {}) do
        bits = bits - (any_passes(later.when, self.values) and later.bits or 0)
    end
    return math.max(math.min(bits, stop - bit), 0)
end

function Frame:read_member(member, stop, found)
    stop = member.fills and self.cursor.bit + self:room(member, stop) or stop
    if member.repeats and member[3] and member.holds then
        local list = { field = member[3], text = member[2], start = self.cursor.bit }
        return self:close(list, self:read_list(member, stop, list), found)
    elseif member.repeats then
        return self:read_list(member, stop, found)
    elseif member.holds then
        return self:read_group(member, stop, self.values[member.type_from], found)
    end
    return self:read_value(member, stop, found)
end

-- Ends a node that has others in it. Of an empty one, only the problems are kept.
function Frame:close(group, fits, found)
    group.bits = self.cursor.bit - group.start
    for _, node in ipairs(group.bits > 0 and { group } or group) do
        found[#found + 1] = node
    end
    return fits
end

function Frame:read_list(member, stop, found)
    local cursor, outer_type = self.cursor, self.values[member.type_from]
    local count = member.count and (self.values[member.count] or 0)
    while count and count > 0 or not count and stop - cursor.bit >= (member.item_bits or 8) do
        if member.next_type and (outer_type or 0) == 0 then
            break
        end
        local start, fits, values = cursor.bit, nil, nil
        if member.holds then
            fits, values = self:read_group(member, stop, outer_type, found)
        else
            fits = self:read_value(member, stop, found)
        end
        if not fits or cursor.bit == start or (member.last and all_pass(member.last, values)) then
            return fits
        end
        if member.next_type then
            outer_type = values[member.next_type]
        end
        count = count and count - 1
    end
    return true
end

function Frame:read_group(member, stop, outer_type, found)
    if not self:step(found) then
        return false
    elseif self.depth >= MOST_DEPTH then
        return self:misfit(found, "%s is nested more than %d deep", member[2], MOST_DEPTH)
    end
    local cursor = self.cursor
    local frame = Frame.choose(cursor, structures[member.holds], stop, self.depth + 1, outer_type)
    local case = frame.structure
    local group = { field = case.field, text = case.title, start = cursor.bit }
    if not member.repeats then
        group.field = member[3]
        group.text = member[2] == case.title and case.title or member[2] .. ": " .. case.title
    end
    return self:close(group, frame:read(group), found), frame.values
end

function Frame:read_value(member, stop, found)
    if not self:step(found) then
        return false
    end
    local cursor, start, bits = self.cursor, self.cursor.bit, self:size(member, stop)
    if start + bits > stop then
        local left = what_is_left(stop - start)
        return self:misfit(found, "%s takes %s, but %s", member[2], amount(bits), left)
    end
    local node = { member = member, start = start, bits = bits }
    if member.form == "varint" then
        node.value = number_at(cursor.data, start + 2, bits - 2)
    elseif member.bits and bits <= 64 then
        node.value = number_at(cursor.data, start, bits)
    end
    local shown = member.closes_text and self.last_node or node
    if shown ~= node then
        shown.bits = shown.bits + bits
    end
    if bits > 0 and shown.bits == bits then -- a text that is not empty is there already
        found[#found + 1] = shown
    end
    self.last_node = node
    if node.value and not member.repeats then
        self.values[member[1]] = node.value
        self.waiting[#self.waiting + 1] = member.measures and member
    end
    cursor.bit = math.min(start + bits + (member.skips or 0), stop)
    return true
end

function Frame:size(member, stop)
    local data, bit = self.cursor.data, self.cursor.bit
    if member.form == "varint" then
        return 8 * 2 ^ number_at(data, bit, 2)
    elseif member.form == "labels" then
        return 8 * select(2, domain_name(data, math.floor(bit / 8)))
    elseif member.prefix then
        local has_prefix = bit + member.prefix <= stop
        return member.prefix + (has_prefix and 8 * number_at(data, bit, member.prefix) or 0)
    end
    return member.bits or stop - bit
end
