"""`python -m pgnet`"""

from pgnet.cli import main

if __name__ == "__main__":
    main()
