-- The twin of integrals.lox.
local function refine(f, a, b, fa, fm, fb, whole, tolerance)
  local m = (a + b) / 2
  local fl, fr = f((a + m) / 2), f((m + b) / 2)
  local left = (m - a) * (fa + 4 * fl + fm) / 6
  local right = (b - m) * (fm + 4 * fr + fb) / 6
  if math.abs(left + right - whole) < tolerance then return left + right end
  return refine(f, a, m, fa, fl, fm, left, tolerance / 2) +
         refine(f, m, b, fm, fr, fb, right, tolerance / 2)
end

local function integrate(f, a, b, tolerance)
  local fa, fm, fb = f(a), f((a + b) / 2), f(b)
  return refine(f, a, b, fa, fm, fb, (b - a) * (fa + 4 * fm + fb) / 6, tolerance)
end

local function volume(steepness)
  return integrate(function(x)
    return integrate(function(y) return 1 / (1 + steepness * (x * x + y * y)) end, -1, 2, 1e-11)
  end, -1, 2, 1e-6)
end

local total = 0
for steepness = 1, 40 do total = total + volume(steepness) end
print(math.ceil(total * 1000))
