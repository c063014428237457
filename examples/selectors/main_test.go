package main

func Example() {
	main()
	// Output:
	// In            tier in (front,back)     [orders shop]
	// NotIn         tier notin (front,back)  [redis scratch]
	// Exists        tier                     [orders redis shop]
	// DoesNotExist  !tier                    [scratch]
}
