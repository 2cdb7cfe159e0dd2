; SRFI 115.
; RUN: %run -I %S/../srfi/Inputs %s
(import (scheme base) (scheme char) (srfi 14) (srfi 115) (expect))

(define (found re . arguments)
  (let ((match (apply regexp-search re arguments)))
    (and match (regexp-match->list match))))

(define (starts re text)
  (reverse (regexp-fold re (lambda (from match text so-far)
                             (cons (regexp-match-submatch-start match 0) so-far))
                        '() text)))

(define (members set text) (apply string-append (regexp-extract set text)))
(define sample "aZ5_ \n.$\x1;éÉǅ٣€¿\xa0;")
(define (fault sre)
  (guard (e (#t (cons (error-object-message e) (error-object-irritants e))))
    (regexp sre)))
(define either (regexp-search '(or (-> x "a") (: (-> x "b") ($ (? "c")))) "-b"))

(expect
 ;; Repetition, and the order of alternatives.
 ((found '(: ($ (*? any)) ($ (** 2 3 "ab")) ($ (>= 1 "c"))) "xababababcc")
  ("xababababcc" "xab" "ababab" "cc"))
 ((found '(: ($ (**? 1 3 "a")) ($ (?? "a")) (= 2 "a")) "aaaa") ("aaa" "a" ""))
 ((list (found '(or "a" "ab") "ab") (regexp-matches? '(or "a" "ab") "ab")) (("a") #t))
 ((map (lambda (sre) (regexp-matches? sre "")) '((:) (or) "" (* (or)) (and))) (#t #f #t #t #f))
 ((found "a.*[\\" "aa.*[\\") ("a.*[\\"))

 ;; Submatches.
 ((list (regexp-match-count either) (regexp-match->list either)) (3 ("b" #f "b" "")))
 ((list (regexp-match-submatch either 'x) (regexp-match-submatch-start either 1)
        (regexp-match-submatch-end either 'x))
  ("b" #f 2))
 ((regexp-match-submatch either 4) ! "regexp-match-submatch: no such submatch")
 ((found '(: (w/nocapture ($ any)) (-> |a b| any) (w/nocase (backref |a b|)) (backref 1)) "xéÉé")
  ("xéÉé" "é"))

 ;; Sets.
 ((map (lambda (set) (members set sample)) '(lower upper title alpha num punct symbol space cntrl))
  ("aé" "ZÉ" "ǅ" "aZéÉǅ" "5٣" "_.¿" "$€" " \n\xa0;" "\n\x1;"))
 ((map (lambda (set) (members `(w/ascii ,set) sample)) '(title alnum graph print (~ print) any))
  ("" "aZ5" "aZ5_.$" "aZ5_ \n.$" "\x1;" "aZ5_ \n.$\x1;"))
 ((map (lambda (set) (members set sample))
       `((- alpha ("aÉ") title) (& alnum (~ ascii) (~ upper)) (or num (~ print)) (/ #\0 "9az")
         (w/nocase lower) (w/nocase (& alpha (~ ("Aé")))) (char-set "]^-.") ,(char-set #\€ #\Z)))
  ("Zé" "éǅ٣" "5\x1;٣" "a5" "aZéÉǅ" "Zǅ" "." "Z€"))
 ((list (members '(w/nocase "k") "kK\x212a;") (members '(w/ascii (w/nocase (/ "ak"))) "kK\x212a;")
        (members '(w/nocase (: "σ" (w/case "x"))) "ΣxςXςx"))
  ("kK\x212a;" "kK" "Σxςx"))
 ((char-set->sre (string->char-set "cabz")) (char-range "ac" "zz"))

 ;; Boundaries. The range of a search is all that they see.
 ((map (lambda (sre) (starts sre "a\r\nb_é\r\r")) '(bos eos bol eol bow eow nwb))
  ((0) (8) (0 3 7 8) (1 6 7 8) (0 3) (1 6) (2 4 5 7 8)))
 ((list (found '(: bos bow ($ "b") eow eos) "abc" 1 2) (found '(: (look-behind "a") "b") "ab" 1))
  (("b" "b") #f))
 ((list (regexp-extract '(word+ lower) "ab Cd éf") (regexp-extract '(word "a" any) "ab abc"))
  (("ab" "éf") ("ab")))
 ((starts '(: (neg-look-behind "x") (look-ahead "a") (neg-look-ahead "ab")) "xa ab ac") (6))
 ((map string-length (regexp-extract 'grapheme "e\x301;\r\n👍👍🇫🇷🇩🇪👩\x200d;💻\x1112;\x1161;"))
  (2 2 1 1 2 2 3 2))
 ((found '(: (+ ("e\x301;")) eog) "ee\x301;\x302;") ("e"))

 ;; Iteration.
 ((starts '(* num) "a12b") (0 1 3 4))
 ((regexp-fold "b" (lambda (from m text l) (cons from l)) '() "abcbd"
               (lambda (from m text l) (cons from l)) 1 4)
  (4 2 1))
 ((list (regexp-split '(* ",") ",a,,b,") (regexp-split "," "") (regexp-split "," "a,b,c" 2 4))
  (("" "a" "b" "") ("") ("b" "")))
 ((map (lambda (text) (regexp-partition 'num text)) '("" "12" "a1b"))
  (("") ("" "1" "" "2") ("a" "1" "b")))
 ((list (regexp-replace 'num "a1b2c3" "#" 2 #f 1) (regexp-replace 'num "a1" "#" 0 2 1))
  ("b2c#" "a1"))
 ((regexp-replace-all '(: (-> n num) (? ($ "!"))) "a1b2!" '("<" n 2 "|" pre ">") 1) "<1|>b<2!|1b>")
 ((list (regexp-replace-all 'bol "a\nb" "> ") (regexp-replace "b" "abc" 'post)) ("> a\n> b" "acc"))
 ((regexp-replace "x" "" 1) ! "regexp-replace: not a string or a submatch of the regexp")
 ((regexp-search "x" "ab" 3) ! "regexp-search: index out of range")

 ;; An SRE that has changed is compiled anew.
 ((let* ((sre (list '+ (string #\a))) (before (found sre "aabb")))
    (string-set! (cadr sre) 0 #\b)
    (list before (found sre "aabb")))
  (("aa") ("bb")))
 ((let ((re (rx ,@'("a" "b") (+ num)))) (list (eq? re (regexp re)) (regexp->sre re)))
  (#t (: "a" "b" (+ num))))

 ;; A fault names the part that has it.
 ((fault '(: "a" (* (maybe "b")))) ("regexp: not an SRE" (maybe "b")))
 ((fault '(~ "a" "bc")) ("regexp: not a set of characters" "bc"))
 ((fault '(: (look-behind "a") (look-behind (+ "a"))))
  ("regexp: lookbehind assertion is not fixed length" (look-behind (+ "a"))))
 ((map (lambda (sre) (car (fault sre))) '((/ "abc") (** 2 1 any) (= any) (backref 1) #0=(: #0#)))
  ("regexp: the last range has no end" "regexp: the counts are out of order"
   "regexp: expected a count from 0 to 65535" "regexp: no such submatch"
   "regexp: the SRE nests more deeply than the limit"))
 ((do ((k 0 (+ k 1)) (sre "a" (list ': sre sre))) ((= k 60) (valid-sre? sre))) #f)
 ((map valid-sre? '((= 999 (= 999 (= 999 "ab"))) 5 () (: . "a") (-) (+ word))) (#f #f #f #f #f #t))
 ((cond-expand ((and regexp-non-greedy regexp-look-around regexp-backrefs regexp-unicode) #t)) #t))
