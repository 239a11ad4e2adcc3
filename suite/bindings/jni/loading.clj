;; JOCLBlast as a Clojure REPL meets it: each form is compiled, by a class loader of its own, only
;; once the one before it has run.
(try
  (eval '(import 'org.jocl.CL 'org.jocl.blast.CLBlast 'LoadingProbe$Swap))
  (eval '(.check (LoadingProbe. (clojure.lang.RT/baseLoader))
                 (reify LoadingProbe$Swap
                   (call [_ n x y queue]
                     (CLBlast/CLBlastSswap n x 0 1 y 0 1 queue nil)))))
  (LoadingProbe/succeed)
  (catch Throwable thrown
    (LoadingProbe/fail thrown)))
