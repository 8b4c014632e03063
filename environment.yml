# From this folder: conda env create -f environment.yml && conda activate regression-course
name: regression-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - ipywidgets>=8.1.5,<8.2
  - matplotlib-base>=3.10,<3.12  # the full package would bring Qt
  - numpy>=2.0
  - openpyxl>=3.1
  - scipy>=1.14
  - pip
  - pip:
      - -e .[test]  # also brings JupyterLab 4.7 and pandas 3.1, which conda-forge may not have yet
