-- The twin of heaps.lox.
local function node(key, rank, left, right)
  return {key = key, rank = rank, left = left, right = right}
end

local function rankOf(heap) return heap and heap.rank or 0 end

local function link(key, a, b)
  if rankOf(a) >= rankOf(b) then return node(key, rankOf(b) + 1, a, b) end
  return node(key, rankOf(a) + 1, b, a)
end

local function merge(a, b)
  if not a then return b end
  if not b then return a end
  if a.key <= b.key then return link(a.key, a.left, merge(a.right, b)) end
  return link(b.key, b.left, merge(a, b.right))
end

local function sortAndSum(count, seed)
  local heap
  for _ = 1, count do
    seed = (seed * 5 + 12345) % 999983
    heap = merge(heap, node(seed, 1))
  end
  local sum = 0
  while heap do
    sum = (sum * 3 + heap.key) % 999983
    heap = merge(heap.left, heap.right)
  end
  return sum
end

local checksum = 1
for _ = 1, 12 do checksum = sortAndSum(18000, checksum) end
print(checksum)
