-- The twin of partitions.lox.
local function partitions(n, smallest)
  if smallest > n then return 0 end
  if smallest == n then return 1 end
  return partitions(n - smallest, smallest) + partitions(n, smallest + 1)
end

local function distinctPartitions(n, smallest)
  if n == 0 then return 1 end
  local count = 0
  for part = smallest, n do count = count + distinctPartitions(n - part, part + 1) end
  return count
end

local checksum = 0
for n = 1, 58 do
  checksum = (checksum + partitions(n, 1) + distinctPartitions(n + 30, 1)) % 999983
end
print(checksum)
