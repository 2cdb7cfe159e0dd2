; What SRFI 130 does not share with SRFI 13.
; RUN: %ingot run --eval -I %S/Inputs %s
(import (scheme base) (scheme char) (srfi 130) (expect))
(expect
 ((string-ref/cursor "añb" (string-cursor-prev "añb" (string-cursor-back "añb" 3 1))) #\ñ)
 ((string-cursor-next "ab" (string-cursor-end "ab")) ! "string-cursor-next: index out of range")
 ((string-cursor-prev "ab" (string-cursor-start "ab")) ! "string-cursor-prev: index out of range")
 ((values (string-index "a1b2" char-numeric?) (string-index "ab" char-numeric?)) 1 2)
 ((values (string-index-right "a1b" char-numeric?) (string-index-right "1ab" char-numeric? 1)) 2 1)
 ((values (string-skip "12" char-numeric?) (string-skip-right "a12" char-numeric?)) 2 1)
 ((values (string-contains-right "abcabc" "bc") (string-contains-right "abcabc" "xbcx" 0 5 1 3)) 4 1)
 ((values (string-contains-right "abc" "") (string-contains-right "abc" "x")) 3 #f)
 ((string-split ",a,,b," ",") ("" "a" "" "b" ""))
 ((values (string-split ",a," "," 'prefix) (string-split ",a," "," 'suffix)) ("a" "") ("" "a"))
 ((values (string-split "a--b--c" "--" 'infix 1) (string-split "abc" "" 'infix 1)) ("a" "b--c") ("a" "bc"))
 ((values (string-split "" ",") (string-split "xa,bx" "," 'infix #f 1 4)) () ("a" "b"))
 ((string-split "" "," 'strict-infix) ! "string-split: the strict-infix grammar cannot split")
 ((values (string-replicate "abc" -1 4) (string-remove char-numeric? "a1b2" 1)) "cabca" "b"))
