-- The nodes go into the tree once a message has been read, when each group's size is known.
local TCP = 2 -- as a packet's `port_type`
local WIDEST_MASK = 4 -- octets

local function range_of(tvb, start, bits)
    return tvb(math.floor(start / 8), math.ceil((start % 8 + bits) / 8))
end

-- The characters of UTF-8 beyond ASCII, but for the two that XML has no place for.
local WIDE_CHARACTERS = {
    "^[\194-\223].$",
    "^\224[\160-\191].$",
    "^[\225-\236\238]..$",
    "^\237[\128-\159].$",
    "^\239[\128-\190].$",
    "^\239\191[\128-\189]$",
    "^\240[\144-\191]..$",
    "^[\241-\243]...$",
    "^\244[\128-\143]..$",
}

local function escaped(octet)
    return string.format("\\x%02x", octet:byte())
end

-- Wireshark would pass what is not UTF-8 into its XML and JSON, and end a text at a zero.
local function as_text(octets)
    local text = octets:gsub("[\128-\255][\128-\191]*", function(run)
        for _, character in ipairs(WIDE_CHARACTERS) do
            if run:find(character) then
                return run
            end
        end
        return (run:gsub(".", escaped))
    end)
    return (text:gsub("[^\1-\255]", escaped))
end

local function without_trailing(text, character)
    local stop = #text
    while stop > 0 and text:sub(stop, stop) == character do
        stop = stop - 1
    end
    return text:sub(1, stop)
end

-- Each gives the value of a field, where Wireshark cannot take it from the octets itself.
local forms = {}

-- The low and the high half of a number, which Lua could not hold exactly in one.
local function halves(data, start, bits)
    local low = math.min(bits, 32)
    return number_at(data, start + bits - low, low), number_at(data, start, bits - low)
end

function forms.varint(data, start, bits)
    return UInt64.new(halves(data, start + 2, bits - 2))
end

function forms.wide(data, start, bits)
    return UInt64.new(halves(data, start, bits))
end

function forms.wide_signed(data, start, bits)
    return Int64.new(halves(data, start, bits)):lshift(64 - bits):arshift(64 - bits)
end

function forms.half_float(data, start)
    local sign = 1 - 2 * number_at(data, start, 1)
    local exponent, fraction = number_at(data, start + 1, 5), number_at(data, start + 6, 10)
    if exponent == 31 then
        return fraction == 0 and sign * math.huge or 0 / 0
    end
    return sign * (exponent > 0 and 1024 + fraction or 2 * fraction) * 2 ^ (exponent - 25)
end

function forms.labels(data, start)
    return as_text((domain_name(data, math.floor(start / 8))))
end

function forms.text(data, start, bits)
    return as_text(without_trailing(data:sub(start / 8 + 1, (start + bits) / 8), "\0"))
end

function forms.bcd(_, _, _, range)
    return without_trailing(range:bytes():tohex(true):gsub("(.)(.)", "%2%1"), "f")
end

-- The bits of a field that is too wide for a mask, as Wireshark draws those of others.
local function drawn_bits(data, start, bits)
    local marks = {}
    for bit = start - start % 8, whole_octets(start + bits) - 1 do
        local is_ours = start <= bit and bit < start + bits
        local mark = is_ours and string.format("%d", number_at(data, bit, 1)) or "."
        marks[#marks + 1] = mark .. (bit % 4 == 3 and " " or "")
    end
    return table.concat(marks) .. "= "
end

local function add_value(tree, tvb, data, member, start, bits)
    local range = range_of(tvb, start, bits)
    local address = member.addresses and member.addresses[range:len()]
    local form, item = forms[member.form], nil
    if form then
        item = tree:add(member[3], range, form(data, start, bits, range))
    else
        item = tree:add(address or member[3], range)
    end
    if range:len() > WIDEST_MASK and bits < 8 * range:len() then
        item:prepend_text(drawn_bits(data, start, bits))
    end
    for n, flag in ipairs(member.flags or {}) do
        item:add(flag, range:len() > WIDEST_MASK and range_of(tvb, start + n - 1, 1) or range)
    end
    return item
end

local function add_nodes(tree, tvb, data, nodes)
    for _, node in ipairs(nodes) do
        local member, start, bits = node.member, node.start, node.bits
        if node.problem then
            tree:add_expert_info(PI_MALFORMED, PI_ERROR, node.problem)
        elseif not member then
            local group = tree:add(node.field, range_of(tvb, start, bits)):set_text(node.text)
            add_nodes(group, tvb, data, node)
        elseif member.prefix then
            local group = tree:add(member.vector, range_of(tvb, start, bits)):set_text(member[2])
            group:add(member.length, range_of(tvb, start, member.prefix))
            if bits > member.prefix then
                add_value(group, tvb, data, member, start + member.prefix, bits - member.prefix)
            end
        else
            local item = add_value(tree, tvb, data, member, start, bits)
            if member.names and member.names[node.value] then
                item:append_text(" (" .. member.names[node.value] .. ")")
            end
        end
    end
end

-- Adds one message, and what follows it as data. Gives the message's name.
local function add_message(protocol, structure, tvb, pinfo, root)
    local data, nodes = tvb:len() > 0 and tvb:raw() or "", {}
    local cursor = { data = data, bit = 0, steps_left = STEPS_AN_OCTET * #data + SPARE_STEPS }
    local frame = Frame.choose(cursor, structure, 8 * #data, 0)
    local fits = frame:read(nodes)
    local tree = root:add(protocol, tvb(0, fits and math.ceil(cursor.bit / 8) or #data))
    if frame.structure ~= structure then
        tree:append_text(", " .. frame.structure.title)
    end
    add_nodes(tree, tvb, data, nodes)
    for _, stop in ipairs(fits and { frame.payload_stop, 8 * #data } or {}) do
        if stop > cursor.bit then
            local rest = range_of(tvb, cursor.bit, stop - cursor.bit)
            Dissector.get("data"):call(rest:tvb(), pinfo, root)
            cursor.bit = stop
        end
    end
    return frame.structure.title
end

-- The octets of the message at an offset of a stream, or nil if its lengths are not all there.
local function size_in_stream(size, tvb, offset)
    if offset + size.header > tvb:len() then
        return nil
    end
    local header, bits = tvb:raw(offset, size.header), size.added
    for _, length in ipairs(size) do
        bits = bits + number_at(header, length.at, length.bits) * length.unit
    end
    local octets = math.ceil(bits / 8)
    -- After a length that cannot be right, the next message cannot be found.
    return size.header <= octets and octets < 2 ^ 28 and octets or tvb:len() - offset
end

-- Makes a protocol's dissector. With a rule for its `size`, it cuts TCP streams into messages.
local function dissector_of(protocol, structure, size)
    return function(tvb, pinfo, root)
        local is_stream, offset, names = size and pinfo.port_type == TCP, 0, {}
        local can_wait = pinfo.can_desegment > 0 and tvb:len() == tvb:reported_len()
        repeat
            local left = tvb:len() - offset
            local octets = not is_stream and left or size_in_stream(size, tvb, offset)
            if can_wait and (not octets or octets > left) then
                pinfo.desegment_offset = offset
                pinfo.desegment_len = octets and octets - left or DESEGMENT_ONE_MORE_SEGMENT
                break
            end
            octets = math.min(octets or left, left)
            local message = octets == tvb:len() and tvb or tvb(offset, octets):tvb()
            names[#names + 1] = add_message(protocol, structure, message, pinfo, root)
            offset = offset + octets
        until offset >= tvb:len()
        if #names > 0 then
            local info = table.concat(names, ", ")
            pinfo.cols.protocol, pinfo.cols.info = protocol.name, info
            -- TCP keeps what was written for a message that ended earlier in the same segment.
            if is_stream and tostring(pinfo.cols.info) ~= info then
                pinfo.cols.info = ", " .. info
            end
        end
        return tvb:len()
    end
end

local function offer_under_decode_as(protocol)
    for _, name in ipairs({ "udp.port", "tcp.port", "sctp.port", "ip.proto", "ethertype" }) do
        DissectorTable.get(name):add_for_decode_as(protocol)
    end
end
