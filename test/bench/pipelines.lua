-- The twin of pipelines.lox.
local function range(from, to)
  return function()
    if from >= to then return nil end
    from = from + 1
    return from - 1
  end
end

local function map(source, transform)
  return function()
    local item = source()
    if item == nil then return nil end
    return transform(item)
  end
end

local function filter(source, accepts)
  return function()
    local item = source()
    while item ~= nil and not accepts(item) do item = source() end
    return item
  end
end

local function fold(source, total, combine)
  for item in source do total = combine(total, item) end
  return total
end

local function scaleBy(factor)
  return function(x) return x * factor end
end

local function skipEvery(n)
  local seen = 0
  return function()
    seen = seen + 1
    if seen < n then return true end
    seen = 0
    return false
  end
end

local function mix(total, item) return (total * 2 + item) % 99991 end

local checksum = 0
for round = 0, 1999 do
  for size = 1, 120 do
    local items = filter(map(range(round, round + size), scaleBy(size)), skipEvery(3))
    if checksum < 50000 then items = map(filter(items, skipEvery(7)), scaleBy(2)) end
    checksum = fold(items, checksum, mix)
  end
end
print(checksum)
