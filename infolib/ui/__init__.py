"""All that the pages share. Only this package and the pages use Streamlit."""
