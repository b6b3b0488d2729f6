"""The machinery shared by logistic and multinomial fits."""
