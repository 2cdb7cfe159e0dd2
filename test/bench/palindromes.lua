-- The twin of palindromes.lox.
local alphabet = {"a", "e", "l", "r", "s", "t"}
local wanted = {"letters", "street", "rattles", "least", "starless"}

local function isWanted(word)
  for i = 1, #wanted do
    if wanted[i] == word then return true end
  end
  return false
end

local function search(word, reversed, remaining)
  local found = 0
  if word == reversed or isWanted(word) or isWanted(reversed) then found = 1 end
  if remaining == 0 then return found end
  for i = 1, #alphabet do
    local letter = alphabet[i]
    found = found + search(word .. letter, letter .. reversed, remaining - 1)
  end
  return found
end

print(search("", "", 8))
