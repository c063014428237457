package main

func Example() {
	main()
	// Output:
	// The default backoffLimit of 6 leaves room for a fourth attempt.
	//      0s  Created pod: import-qr76q (0 of 1 wanted pods were active, after 0 successes and 0 failures)
	//      7s  Waiting to replace a failed pod of import (failure 1 in a row costs 10 s)
	//     16s  Created pod: import-892tp (0 of 1 wanted pods were active, after 0 successes and 1 failures)
	//     23s  Waiting to replace a failed pod of import (failure 2 in a row costs 20 s)
	//     42s  Created pod: import-7k7fz (0 of 1 wanted pods were active, after 0 successes and 2 failures)
	//     49s  Waiting to replace a failed pod of import (failure 3 in a row costs 40 s)
	//   1m28s  Created pod: import-4qr88 (0 of 1 wanted pods were active, after 0 successes and 3 failures)
	//   1m31s  Marked import SuccessCriteriaMet (1 pods succeeded, 1 had to, and none is active)
	//   1m31s  Job completed (1 pods succeeded, and none still runs)
	// NAME     STATUS     COMPLETIONS   DURATION   AGE
	// import   Complete   1/1           91s        5m
	//
	// A backoffLimit of 1 allows one retry.
	//      0s  Created pod: import-qr76q (0 of 1 wanted pods were active, after 0 successes and 0 failures)
	//      7s  Waiting to replace a failed pod of import (failure 1 in a row costs 10 s)
	//     16s  Created pod: import-892tp (0 of 1 wanted pods were active, after 0 successes and 1 failures)
	//     23s  Marked import FailureTarget (2 pods failed, and backoffLimit is 1)
	//     23s  Job has reached the specified backoff limit (2 pods failed, and none still runs)
	// NAME     STATUS   COMPLETIONS   DURATION   AGE
	// import   Failed   0/1           5m         5m
	//
	// A deadline counts the delays too, and does not wait for the retries that are left.
	//      0s  Created pod: import-qr76q (0 of 1 wanted pods were active, after 0 successes and 0 failures)
	//      7s  Waiting to replace a failed pod of import (failure 1 in a row costs 10 s)
	//     16s  Created pod: import-892tp (0 of 1 wanted pods were active, after 0 successes and 1 failures)
	//     23s  Waiting to replace a failed pod of import (failure 2 in a row costs 20 s)
	//     42s  Created pod: import-7k7fz (0 of 1 wanted pods were active, after 0 successes and 2 failures)
	//     49s  Waiting to replace a failed pod of import (failure 3 in a row costs 40 s)
	//    1m0s  Marked import FailureTarget (activeDeadlineSeconds is 60)
	//    1m0s  Job was active longer than specified deadline (3 pods failed, and none still runs)
	// NAME     STATUS   COMPLETIONS   DURATION   AGE
	// import   Failed   0/1           5m         5m
}
